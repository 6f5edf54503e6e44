import type { VNode } from 'preact';

export function Waiting({ error }: { error?: Error }): VNode {
  return error ? (
    <p class="alert" role="alert">
      {error.message}
    </p>
  ) : (
    <p class="quiet" role="status">
      Loading…
    </p>
  );
}
