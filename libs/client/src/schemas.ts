import type { components } from './generated/api.js';

export type Schemas = components['schemas'];

export type Account = Schemas['Account'];
export type Bet = Schemas['Bet'];
export type LedgerEntry = Schemas['LedgerEntry'];
export type Me = Schemas['Me'];
export type NewBet = Schemas['NewBet'];
export type Problem = Schemas['Problem'];
export type Roads = Schemas['Roads'];
export type Round = Schemas['Round'];
export type Seat = Schemas['Seat'];
export type Session = Schemas['Session'];
export type Settlement = Schemas['Settlement'];
export type Shoe = Schemas['Shoe'];
export type Snapshot = Schemas['Snapshot'];
export type Table = Schemas['Table'];

export type RefusalCode = Problem['code'];
