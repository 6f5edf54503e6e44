import type { VNode } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { isRefused, randomId } from '#client';
import { Dialog } from '../parts/dialog.js';
import { describeError } from '../parts/staff-errors.js';
import type { Action, Report } from './action.js';
import { isRepeatedClick } from './action-button.js';

interface Props {
  action: Action;
  confirmation: NonNullable<Action['confirmation']>;
  /** Says how the action's round ended, once it has. */
  ending: string | undefined;
  /** Called on success, or with the error of a request that failed after the dialog was closed. */
  onDone: (outcome: Report | Error) => void;
  onClose: () => void;
}

export function ConfirmDialog({ action, confirmation, ending, onDone, onClose }: Props): VNode {
  // Every attempt uses the same key, so a retry after a lost response receives the original response.
  const [idempotencyKey] = useState(randomId);
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<Error>();
  // The ref is null once the dialog is closed.
  const form = useRef<HTMLFormElement>(null);
  const warningId = useId();
  const isRepeat = error !== undefined && !isRefused(error);
  // While this dialog's own request has no answer, it may be what ended the round.
  const isTooLate = ending !== undefined && !isBusy && !isRepeat;
  const submit = (event: Event): void => {
    event.preventDefault();
    if (isBusy || isTooLate) return;
    const reason = new FormData(event.currentTarget as HTMLFormElement).get('reason') as string;
    setBusy(true);
    void action
      .send({ idempotencyKey, isRepeat }, reason)
      .then(onDone, (failure: unknown) => (form.current ? setError : onDone)(failure as Error))
      .finally(() => setBusy(false));
  };
  const ignoreRepeatedClick = (event: MouseEvent): void => {
    if (isRepeatedClick(event)) event.preventDefault();
  };
  const failure = error && `${describeError(error)}${isRepeat ? ' It is safe to try again.' : ''}`;
  const alert = isTooLate ? ending : !isBusy && failure;
  return (
    <Dialog title={action.title} closeLabel="Cancel" onClose={onClose}>
      <p>{confirmation.text}</p>
      {confirmation.needsReason && (
        <p id={warningId} class="caution">
          Bettors can read your reason and the name of your key, and neither can be erased. Leave out
          suspicions and personal details.
        </p>
      )}
      <form ref={form} class="fields" onSubmit={submit}>
        {confirmation.needsReason && (
          <label>
            Reason{' '}
            <input
              name="reason"
              autocomplete="off"
              aria-describedby={warningId}
              required
              readOnly={isRepeat}
            />
          </label>
        )}
        <button class="primary" aria-disabled={isBusy || isTooLate} onClick={ignoreRepeatedClick}>
          {confirmation.buttonLabel}
        </button>
      </form>
      {alert && (
        <p class="alert" role="alert">
          {alert}
        </p>
      )}
    </Dialog>
  );
}
