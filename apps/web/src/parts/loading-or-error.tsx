import { createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { isRefused } from '#client';
import { words } from './locale.js';

/**
 * Provides the function that turns an error into text. The service's own messages suit an auditor, but not a bettor.
 */
export const ErrorText = createContext((error: Error): string => error.message);

export function LoadingOrError({ error }: { error?: Error | null }): VNode {
  const explain = useContext(ErrorText);
  // Archived history is no fault, so it gets a plain sentence.
  if (isRefused(error, 'archived')) return <p role="status">{explain(error)}</p>;
  return error ? (
    <p class="alert" role="alert">
      {explain(error)}
    </p>
  ) : (
    <p class="quiet" role="status">
      {words.loading}
    </p>
  );
}
