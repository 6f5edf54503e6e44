/** After a crash or a failover, the commands refuse the database until play has resumed. */
const ROUNDS_UNTIL_CALM = 20;

/** Keeps track of the faults that excuse a command which fails. */
export class Disturbances {
  private begun = 0;
  private ended = 0;
  private calmFromRound = 0;

  constructor(private readonly roundsPlayed: () => number) {}

  async during(fault: () => Promise<void>): Promise<void> {
    this.begun++;
    await fault();
    this.ended++;
    this.calmFromRound = this.roundsPlayed() + ROUNDS_UNTIL_CALM;
  }

  /** Returns a function that tells whether there has been any disturbance from now on. */
  watch(): () => boolean {
    const { begun } = this;
    const isCalm = begun === this.ended && this.roundsPlayed() >= this.calmFromRound;
    return () => !isCalm || this.begun > begun;
  }
}
