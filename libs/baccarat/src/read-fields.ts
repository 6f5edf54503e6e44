// Reads untrusted JSON as a merge patch, and reports each error with the path of its field.

export interface FieldError {
  field: string;
  message: string;
}

/** Returns the value as it is to be kept, or undefined if it is not `expected`. */
export interface Reader<Value> {
  expected: string;
  /** Whether JSON writes the value without quotes, as it does a number. */
  isUnquoted?: true;
  read: (value: unknown) => Value | undefined;
}

export const flag: Reader<boolean> = {
  expected: 'true or false',
  isUnquoted: true,
  read: (value) => (typeof value === 'boolean' ? value : undefined),
};

export const wholeNumber = (min: number, max: number): Reader<number> => ({
  expected: `a whole number from ${min} to ${max}`,
  isUnquoted: true,
  read: (value) =>
    typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max ? value : undefined,
});

export const decimal = (min: number, max: number): Reader<number> => ({
  expected: `a number from ${min} to ${max} with at most four decimals`,
  isUnquoted: true,
  read: (value) =>
    typeof value === 'number' && value >= min && value <= max && Number(value.toFixed(4)) === value
      ? value
      : undefined,
});

export const oneOf = <Name extends string>(names: readonly Name[]): Reader<Name> => ({
  expected: `one of ${names.join(', ')}`,
  read: (value) => names.find((name) => typeof value === 'string' && name === value.toLowerCase()),
});

/** A part of a patch, with its path and the list to which its errors are added. */
export class Patch {
  constructor(
    readonly value: unknown,
    private readonly field: string,
    private readonly errors: FieldError[],
  ) {}

  fail(message: string): void {
    this.errors.push({ field: this.field, message });
  }

  child(name: string, value?: unknown): Patch {
    return new Patch(value, `${this.field}.${name}`, this.errors);
  }

  entries(): [string, Patch][] {
    if (typeof this.value !== 'object' || this.value === null || Array.isArray(this.value)) {
      this.fail('must be an object');
      return [];
    }
    return Object.entries(this.value).map(([name, value]) => [name, this.child(name, value)]);
  }

  /** Merges into a map whose keys have several spellings. Null removes an entry, or all of them. */
  merge<Key extends string, Value>(
    current: Partial<Record<Key, Value>>,
    keys: Reader<Key>,
    mergeEntry: (key: Key, part: Patch) => Value | undefined,
  ): Partial<Record<Key, Value>> {
    if (this.value === null) return {};
    const changed = new Map<Key, Value | undefined>();
    for (const [name, part] of this.entries()) {
      const key = keys.read(name);
      if (key === undefined) part.fail(`is not ${keys.expected}`);
      else if (changed.has(key)) part.fail(`names ${key} a second time`);
      else changed.set(key, part.value === null ? undefined : mergeEntry(key, part));
    }
    return withoutUndefined({ ...current, ...Object.fromEntries(changed) });
  }

  /** Reads the value. Null gives the default. An invalid value adds an error, and also gives the default. */
  read<Value, Default>({ expected, isUnquoted, read }: Reader<Value>, byDefault: Default): Value | Default {
    if (this.value === null) return byDefault;
    const value = read(this.value);
    const hint = isUnquoted && typeof this.value === 'string' ? ', without quotes' : '';
    if (value === undefined) this.fail(`must be ${expected}${hint}`);
    return value ?? byDefault;
  }
}

/** Leaves out the fields that are undefined. */
export function withoutUndefined<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
}
