import { useEffect, useState } from 'preact/hooks';

export interface Loaded<Value> {
  value?: Value;
  error?: Error;
}

/** Runs `load` again whenever the inputs change, and discards a late result for earlier inputs. */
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
