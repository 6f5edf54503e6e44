import { createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { words } from './locale.js';

/** How a page puts an error into words. The service's own suit an auditor, but not a bettor. */
export const Explain = createContext((error: Error): string => error.message);

export function Waiting({ error }: { error?: Error | null }): VNode {
  const explain = useContext(Explain);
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
