import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { UntrustedBeaconChain } from '#audit-log';
import { KeyForm } from '../parts/key-form.js';
import { useLoaded } from '../parts/use-loaded.js';
import { checkFile } from './check-file.js';
import { explainError } from './explain-error.js';
import { VerificationSummary } from './verification-summary.js';
import type { SignedIn } from './view.js';

interface Props {
  signedIn: SignedIn | null;
  onKey: (key: string) => Promise<void>;
}

/** This view never fills in the verifier key, because the service would then be vouching for itself. */
export function ReceiptCheck({ signedIn, onKey }: Props): VNode {
  const [file, setFile] = useState<File>();
  const [key, setKey] = useState('');
  const [kept, setKept] = useState('');
  const [beaconChains, setBeaconChains] = useState<string[]>([]);
  const trust = { verifierKey: key.trim(), since: kept.trim() ? kept : undefined, beaconChains };
  const { value: outcome, error } = useLoaded(
    async () => (file && trust.verifierKey ? checkFile(file, trust, signedIn) : null),
    [file, trust.verifierKey, kept, beaconChains, signedIn],
  );
  const choose = (input: HTMLInputElement): void => {
    setFile(input.files?.[0]);
    // A browser reports no change when the same path is chosen again, though the file may have changed.
    input.value = '';
  };

  // The whole page accepts a drop, because a file that missed a drop zone would replace the page.
  useEffect(() => {
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') setFile(event.dataTransfer.files[0]);
    };
    const leaving = new AbortController();
    for (const type of ['dragover', 'drop'] as const)
      addEventListener(type, take, { signal: leaving.signal });
    return () => leaving.abort();
  }, []);

  return (
    <>
      <div class="panel">
        <p>
          The check runs in this browser, and the file goes nowhere. Take the verifier key from a source that
          you trust, such as the casino's regulator or your own earlier copy.
        </p>
        <label class="drop">
          {file ? `Chosen: ${file.name}` : 'Drop a receipt or an export here, or choose one'}
          <input type="file" onChange={(event) => choose(event.currentTarget)} />
        </label>
        <div class="fields">
          <label>
            Verifier key{' '}
            <input value={key} spellcheck={false} onInput={(event) => setKey(event.currentTarget.value)} />
          </label>
          <label>
            A checkpoint that you kept, if any
            <textarea
              rows={1}
              value={kept}
              spellcheck={false}
              onInput={(event) => setKept(event.currentTarget.value)}
            />
          </label>
        </div>
      </div>
      <div role="status">
        {error instanceof UntrustedBeaconChain ? (
          <div class="alert">
            <p>
              This file's cards depend on the beacon chain <code>{error.hash}</code>, which is not drand's
              quicknet. A house could run a chain of its own, so find out who runs this one.
            </p>
            <button type="button" onClick={() => setBeaconChains([...beaconChains, error.hash])}>
              I trust this chain
            </button>
          </div>
        ) : (
          error && <p class="alert">This could not be checked. {explainError(error)}</p>
        )}
        {outcome && <VerificationSummary {...outcome} />}
      </div>
      {outcome?.missingProof === 'needs-key' && (
        <KeyForm label="Auditor key" action="Fetch the proof" onKey={onKey}>
          With a key that may read this {outcome.summary.kind}, the page fetches the missing proof from the
          service, and checks it here.
        </KeyForm>
      )}
    </>
  );
}
