// Reads from session storage, which survives a reload but not the tab. Returns null if the browser denies access.

export function readStored(name: string): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(`baccarat:${name}`) ?? 'null');
  } catch {
    return null;
  }
}

/** Writes to session storage. A null value removes the entry. */
export function writeStored(name: string, value: unknown): void {
  try {
    if (value === null) sessionStorage.removeItem(`baccarat:${name}`);
    else sessionStorage.setItem(`baccarat:${name}`, JSON.stringify(value));
  } catch {
    // The page then works from memory, until it is reloaded.
  }
}
