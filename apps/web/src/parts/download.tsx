import type { VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { ErrorText } from './loading-or-error.js';

const KEEP_FILE_MS = 60_000;

/** A plain link could not carry the key, so the file is fetched and then handed to the browser. */
async function save(response: Response, nameSuffix: string): Promise<void> {
  const link = document.createElement('a');
  const named = /filename="(.+)"/.exec(response.headers.get('content-disposition') ?? '')?.[1];
  const name = named ?? `${response.url.split('/').at(-1) ?? ''}.txt`;
  link.download = name.replace(/(?=\.\w+$)/, () => nameSuffix);
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MS);
}

interface Props {
  label: string;
  /** A `nameSuffix` goes at the end of the file's name, before the extension. */
  request: () => Promise<Response | { response: Response; nameSuffix: string }>;
}

export function Download({ label, request }: Props): VNode {
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<Error | null>(null);
  const explain = useContext(ErrorText);
  const start = (): void => {
    if (isBusy) return;
    setBusy(true);
    setError(null);
    request()
      .then((file) => (file instanceof Response ? save(file, '') : save(file.response, file.nameSuffix)))
      .catch(setError)
      .finally(() => setBusy(false));
  };
  return (
    <>
      <button type="button" aria-disabled={isBusy} onClick={start}>
        {label}
      </button>
      {error && (
        <span class="alert" role="alert">
          {explain(error)}
        </span>
      )}
    </>
  );
}
