import type { ComponentChildren, VNode } from 'preact';
import { Download } from '../parts/download.js';
import { DEFAULTS, type SearchFilters, type ViewProps } from './view.js';

/** Returns text such as `_from-2026-03-01_before-2026-04-01_Europe-Malta`. It leaves out what is at its default. */
function nameSuffixOf(filters: SearchFilters): string {
  const { from, to, timeZone, dayStartsAt } = { ...DEFAULTS, ...filters };
  const time = dayStartsAt === DEFAULTS.dayStartsAt ? '' : `T${dayStartsAt.replaceAll(':', '')}`;
  const zone = (from ?? to) && timeZone !== DEFAULTS.timeZone ? timeZone.replaceAll('/', '-') : undefined;
  const parts = [from && `from-${from}${time}`, to && `before-${to}${time}`, zone];
  return parts.map((part) => (part ? `_${part}` : '')).join('');
}

interface Props extends Pick<ViewProps, 'readForm'> {
  label: string;
  request: (filters: SearchFilters) => Promise<Response>;
}

/** Downloads what the form describes at this moment, and puts the period in the file's name. */
export function PeriodDownload({ label, readForm, request }: Props): VNode {
  const download = async (): Promise<{ response: Response; nameSuffix: string }> => {
    const filters = await readForm();
    return { response: await request(filters), nameSuffix: nameSuffixOf(filters) };
  };
  return <Download label={label} request={download} />;
}

/** Shows CSV downloads, and says how their values differ from those on the page. */
export function CsvRow({ children }: { children: ComponentChildren }): VNode {
  return (
    <>
      <p class="row">{children}</p>
      <p class="quiet">
        In a CSV, amounts are in minor units, so €10.50 is 1050, and times of day are in UTC.
      </p>
    </>
  );
}
