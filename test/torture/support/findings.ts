const EXAMPLES_SHOWN = 3;

/** Collects failures by kind. One bug can cause thousands of findings, so only the first few of each kind are kept. */
export class Findings {
  private readonly kinds = new Map<string, { count: number; examples: string[] }>();

  get isEmpty(): boolean {
    return this.kinds.size === 0;
  }

  add(kind: string, example: string): void {
    const found = this.kinds.get(kind) ?? { count: 0, examples: [] };
    if (++found.count <= EXAMPLES_SHOWN) found.examples.push(example);
    this.kinds.set(kind, found);
  }

  compare<Value extends string | number | null>(
    kind: string,
    subject: string,
    found: Value,
    expected: Value,
  ): void {
    if (found !== expected)
      this.add(kind, `${subject}: found ${String(found)}, expected ${String(expected)}`);
  }

  toString(): string {
    const lines = [...this.kinds].flatMap(([kind, { count, examples }]) => [
      `${kind} (${count})`,
      ...examples.map((example) => `    ${example.replaceAll('\n', '\n      ')}`),
    ]);
    return lines.join('\n');
  }
}
