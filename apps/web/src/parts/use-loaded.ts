import { useEffect, useState } from 'preact/hooks';

export interface Loaded<Value> {
  value?: Value;
  error?: Error;
}

/** Loads again when the inputs change. A slow answer to earlier inputs is dropped. */
export function useLoaded<Value>(
  load: (signal: AbortSignal) => Promise<Value>,
  inputs: unknown[],
): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  useEffect(() => {
    const controller = new AbortController();
    const show = (next: Loaded<Value>): void => {
      if (!controller.signal.aborted) setLoaded(next);
    };
    show({});
    load(controller.signal).then(
      (value) => show({ value }),
      (error: unknown) => show({ error: error as Error }),
    );
    return () => controller.abort();
  }, inputs);
  return loaded;
}
