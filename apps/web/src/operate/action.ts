export interface Action {
  /** Names the action and its subject, such as "Void the round at Table 1". */
  title: string;
  /** The round that the action ends. */
  round?: ShownRound;
  /** An action that moves money has a confirmation, and is sent only after the user confirms. */
  confirmation?: { text: string; buttonLabel: string; needsReason?: boolean };
  send: (input: { idempotencyKey: string; isRepeat: boolean }, reason: string) => Promise<Report>;
}

export interface ShownRound {
  id: string;
  number: number;
  tableId: string;
}

export interface Report {
  /** It tells what was done, so it stays true whatever others do next. */
  text: string;
  isFailure?: boolean;
  /** A round that the action opened. When it ends, the page says so in place of `text`. */
  round?: ShownRound;
}
