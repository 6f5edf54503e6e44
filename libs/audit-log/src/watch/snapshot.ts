// Structured cloning keeps Maps, Sets and typed arrays, but neither classes nor functions. So a snapshot lists the
// fields of class instances, and restoring assigns them to new instances. The replay can gain a field without a
// change here.
import { isObject } from '#casino';

export type Snapshot = [path: string[], value: unknown][];

type Fields = Record<string, unknown>;

const isInstance = (value: unknown): value is Fields =>
  Object.prototype.toString.call(value) === '[object Object]' &&
  Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) !== null;

const isFunction = (value: unknown): boolean => typeof value === 'function';

const isCode = (value: unknown): boolean =>
  isFunction(value) || (isObject(value) && Object.values(value).some(isFunction));

/** The snapshot shares its values with the instance, so serialize it before using the instance again. */
export function snapshotOf(instance: object, path: string[] = []): Snapshot {
  return Object.entries(instance).flatMap(([name, value]): Snapshot => {
    if (isInstance(value)) return snapshotOf(value, [...path, name]);
    return isCode(value) ? [] : [[[...path, name], value]];
  });
}

/** The instance must be newly constructed, by the same build that took the snapshot. */
export function restore(instance: object, snapshot: Snapshot): void {
  for (const [path, value] of snapshot) {
    const owner = path.slice(0, -1).reduce((fields, name) => fields[name] as Fields, instance as Fields);
    owner[path.at(-1) as string] = value;
  }
}
