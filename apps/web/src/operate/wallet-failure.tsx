import type { VNode } from 'preact';

/** Says in words how an attempt failed. The service stores that as a line such as "HTTP 500 …". */
export function describeWalletFailure(error: string): string {
  if (error.startsWith('Not sent.')) return 'The service could not send it, so the wallet was not asked.';
  const status = /^HTTP (\d+)/.exec(error)?.[1];
  if (status === '401' || status === '403')
    return 'The wallet does not let us in. It may have another secret.';
  if (status) return status.startsWith('4') ? 'The wallet refused it.' : 'The wallet answered with an error.';
  return /\bHTTP \d+/.test(error)
    ? "The wallet's answer was not a confirmation."
    : 'The wallet did not answer.';
}

export function WalletFailure({ error }: { error: string }): VNode {
  return (
    <details>
      <summary>{describeWalletFailure(error)}</summary>
      To pass on to the casino: {error}
    </details>
  );
}
