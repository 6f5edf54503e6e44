import Sequencer from '@jest/test-sequencer';

/** These take minutes. In a new checkout Jest sorts by file size, and would leave a core idle while it ran them last. */
const SLOWEST =
  /test\/(package\/|released\/(stored|archive)|archive\/(stopping|recovery)|browser\/table|audit\/database|live\/timed)/;

export default class SlowestFirst extends Sequencer {
  sort(tests) {
    const isSlow = ({ path }) => Number(SLOWEST.test(path));
    return super.sort(tests).sort((a, b) => isSlow(b) - isSlow(a));
  }
}
