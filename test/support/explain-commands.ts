// An assertion on an exit code does not show why the command failed, so each failed test gets its commands' output.
import { commandEvents } from '../harness/instance.js';
import { endProcess, isRunning } from '../harness/processes.js';

const SHOWN_CHARACTERS = 3000;

/** The commands since the previous test ended. Those of `beforeAll` count toward the first test. */
let commands = [];
commandEvents.on('started', (command) => commands.push(command));

function describeCommand({ args, child, output }) {
  const state = isRunning(child) ? 'still runs' : `ended with ${child.exitCode ?? child.signalCode}`;
  const streams = Object.entries(output)
    .filter(([, text]) => text !== '')
    .map(([name, text]) => `${name}: ${text.trimEnd().slice(-SHOWN_CHARACTERS)}`);
  return [`\`baccarat ${args.join(' ')}\` ${state}.`, ...streams].join('\n');
}

afterEach(() => {
  const shown = commands;
  commands = commands.filter(({ child }) => isRunning(child));
  const hasFailed = expect.getState().currentTestIdentity().errors.length > 0;
  if (hasFailed && shown.length > 0)
    throw new Error(['The failed test ran these commands.', ...shown.map(describeCommand)].join('\n\n'));
});

// A test that failed may have left a command waiting or frozen.
afterAll(() => Promise.all(commands.map(({ child }) => endProcess(child, 'SIGKILL'))));
