/** Counts by name. */
export class Counter {
  private readonly counts = new Map<string, number>();

  get total(): number {
    return [...this.counts.values()].reduce((sum, count) => sum + count, 0);
  }

  add(name: string, count = 1): void {
    this.counts.set(name, this.of(name) + count);
  }

  of(name: string): number {
    return this.counts.get(name) ?? 0;
  }

  toString(): string {
    const names = [...this.counts.keys()].sort();
    return names.map((name) => `${name} ${this.of(name)}`).join(', ') || 'none';
  }
}
