import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { isRefused, OutcomeUnknown, randomId } from '#client';
import { Dialog } from '../parts/dialog.js';

export interface Action {
  /** Names the action and its subject, such as "Void the round at Table 1". */
  title: string;
  /** The message to show after the action succeeds. */
  successMessage: string;
  /** An action that moves money has a confirmation, and is sent only after the user confirms. */
  confirmation?: { text: string; buttonLabel: string; needsReason?: boolean };
  send: (input: { idempotencyKey: string; isRepeat: boolean }, reason: string) => Promise<unknown>;
}

export const describeFailure = (error: Error): string =>
  error instanceof OutcomeUnknown ? 'No answer came, so this may or may not have been done.' : error.message;

interface Props {
  action: Action;
  confirmation: NonNullable<Action['confirmation']>;
  /** Called on success, or with the error of a request that failed after the dialog was closed. */
  onDone: (failure?: Error) => void;
  onClose: () => void;
}

export function ConfirmDialog({ action, confirmation, onDone, onClose }: Props): VNode {
  // Every attempt uses the same key, so a retry after a lost response receives the original response.
  const [idempotencyKey] = useState(randomId);
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<Error>();
  // The ref is null once the dialog is closed.
  const form = useRef<HTMLFormElement>(null);
  const isRepeat = error !== undefined && !isRefused(error);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (isBusy) return;
    const reason = new FormData(event.currentTarget as HTMLFormElement).get('reason') as string;
    setBusy(true);
    void action
      .send({ idempotencyKey, isRepeat }, reason)
      .then(
        () => onDone(),
        (failure: unknown) => (form.current ? setError : onDone)(failure as Error),
      )
      .finally(() => setBusy(false));
  };
  return (
    <Dialog title={action.title} closeLabel="Cancel" onClose={onClose}>
      <p>{confirmation.text}</p>
      <form ref={form} class="fields" onSubmit={submit}>
        {confirmation.needsReason && (
          <label>
            Reason, for the permanent record{' '}
            <input name="reason" autocomplete="off" required readOnly={isRepeat} />
          </label>
        )}
        <button class="primary" aria-disabled={isBusy}>
          {confirmation.buttonLabel}
        </button>
      </form>
      {error && !isBusy && (
        <p class="alert" role="alert">
          {describeFailure(error)} {isRepeat && 'It is safe to try again.'}
        </p>
      )}
    </Dialog>
  );
}
