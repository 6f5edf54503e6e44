import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { isRefused, OutcomeUnknown, randomId } from '#client';
import { Dialog } from '../parts/dialog.js';

export interface Action {
  /** Names the action and its subject, such as "Void the round at Table 1". */
  title: string;
  /** What to say once it is done. */
  done: string;
  /** An action that moves money has this, and waits for a yes. */
  question?: { text: string; yes: string; needsReason?: boolean };
  send: (input: { idempotencyKey: string; isRepeat: boolean }, reason: string) => Promise<unknown>;
}

export const explain = (error: Error): string =>
  error instanceof OutcomeUnknown ? 'No answer came, so this may or may not have been done.' : error.message;

interface Props {
  action: Action;
  question: NonNullable<Action['question']>;
  /** Gets the failure of a request that outlasted the dialog. */
  onDone: (failure?: Error) => void;
  onClose: () => void;
}

export function Confirm({ action, question, onDone, onClose }: Props): VNode {
  // One key for all tries, so that a try after a lost answer gets that answer.
  const [idempotencyKey] = useState(randomId);
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<Error>();
  // Null once the dialog is closed.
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
      <p>{question.text}</p>
      <form ref={form} class="fields" onSubmit={submit}>
        {question.needsReason && (
          <label>
            Reason, for the permanent record{' '}
            <input name="reason" autocomplete="off" required readOnly={isRepeat} />
          </label>
        )}
        <button class="primary" aria-disabled={isBusy}>
          {question.yes}
        </button>
      </form>
      {error && !isBusy && (
        <p class="alert" role="alert">
          {explain(error)} {isRepeat && 'It is safe to try again.'}
        </p>
      )}
    </Dialog>
  );
}
