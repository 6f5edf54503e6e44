import type { Fact, State } from '#casino';

/** Counts each session's open bets, because their payouts change the session even after it has ended. */
export class OpenSessions {
  private readonly betCounts = new Map<string, number>();

  /** Call this for each fact after its rows are in the state. It returns the sessions that can no longer change. */
  track(state: State, fact: Fact): string[] {
    const { betCounts } = this;
    if (fact.type === 'session-ended') return betCounts.has(fact.sessionId) ? [] : [fact.sessionId];
    if (fact.type === 'bets-placed' && fact.sessionId)
      betCounts.set(fact.sessionId, (betCounts.get(fact.sessionId) ?? 0) + fact.bets.length);
    if (fact.type !== 'bet-cancelled' && fact.type !== 'bets-settled') return [];
    return fact.bets.flatMap(({ id }) => {
      const { sessionId } = state.get('bet', id);
      if (sessionId === null) return [];
      const count = (betCounts.get(sessionId) ?? 0) - 1;
      if (count > 0) betCounts.set(sessionId, count);
      else betCounts.delete(sessionId);
      return count > 0 || state.get('session', sessionId).endedAt === null ? [] : [sessionId];
    });
  }
}
