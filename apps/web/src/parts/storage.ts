// Session storage lasts through a reload, and no longer than the tab. A browser may deny it altogether.

export function recall(name: string): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(`baccarat:${name}`) ?? 'null');
  } catch {
    return null;
  }
}

/** Null forgets. */
export function remember(name: string, value: unknown): void {
  try {
    if (value === null) sessionStorage.removeItem(`baccarat:${name}`);
    else sessionStorage.setItem(`baccarat:${name}`, JSON.stringify(value));
  } catch {
    // The page then works from memory, until it is reloaded.
  }
}
