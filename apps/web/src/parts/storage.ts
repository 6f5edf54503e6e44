// Session storage lasts through a reload, and no longer than the tab. A browser may deny it altogether.

export function recall(name: string): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(`baccarat:${name}`) ?? 'null');
  } catch {
    return null;
  }
}

/** Null forgets. The answer says whether it worked. */
export function remember(name: string, value: unknown): boolean {
  try {
    if (value === null) sessionStorage.removeItem(`baccarat:${name}`);
    else sessionStorage.setItem(`baccarat:${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
