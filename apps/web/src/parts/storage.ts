// Keeps what the table page must remember through a reload. Each launch has values of its own, because all the frames
// and history entries of a tab share one session storage.
//
// The page's history entry names its launch. If the browser denies session storage, as it may in a frame of another
// site, that entry holds the values too. They then survive Back and a reload of the frame, but not of the page around it.

interface HistoryState {
  launch: string;
  values: Record<string, unknown>;
}

let state = (history.state as HistoryState | null) ?? { launch: '', values: {} };

const keyOf = (name: string): string => `baccarat:${state.launch}:${name}`;

export function saveLaunchInHistory(): void {
  try {
    history.replaceState(state, '');
  } catch {
    // Safari limits how often a page may do this. The next call saves everything.
  }
}

/** Makes later reads and writes those of `launch`. */
export function selectLaunch(launch: string): void {
  if (launch !== state.launch) state = { launch, values: {} };
  saveLaunchInHistory();
}

/** Selects the launch of the history entry that Back or Forward has led to. */
export function selectLaunchFromHistory(): void {
  state = (history.state as HistoryState | null) ?? state;
}

export function readStored(name: string): unknown {
  if (name in state.values) return state.values[name];
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)) ?? 'null');
  } catch {
    return null;
  }
}

export function writeStored(name: string, value: unknown): void {
  try {
    if (value === null) sessionStorage.removeItem(keyOf(name));
    else sessionStorage.setItem(keyOf(name), JSON.stringify(value));
    if (!(name in state.values)) return;
  } catch {
    // The history entry takes the value instead.
  }
  state.values[name] = value;
  saveLaunchInHistory();
}

/** Removes the value called `name` from every launch in this tab for which `isUnwanted` holds. */
export function removeFromAllLaunches(name: string, isUnwanted: (value: unknown) => boolean): void {
  try {
    for (const [key, json] of Object.entries<string>(sessionStorage)) {
      const isNamed = key.startsWith('baccarat:') && key.endsWith(`:${name}`);
      if (isNamed && isUnwanted(JSON.parse(json))) sessionStorage.removeItem(key);
    }
  } catch {
    // Without session storage, no launch can see another's values.
  }
}
