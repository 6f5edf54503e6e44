/** What a shared table announces. Each is stored in the transaction that causes it. */
export const TABLE_EVENTS = [
  'round-opened',
  'round-settled',
  'round-voided',
  'shoe-started',
  'shoe-finished',
  'table-changed',
] as const;

export type TableEventType = (typeof TABLE_EVENTS)[number];
