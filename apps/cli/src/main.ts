#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { buildOf } from '#api/config/build-digest';
import { archiveCommand } from './archive/archive-command.js';
import { labCommands } from './lab/index.js';
import { rotateCommand } from './rotate.js';
import { upgradeCommand } from './upgrade.js';
import { verifyCommand } from './verify/index.js';
import { recountCommand } from './recount.js';
import { recoverCommand } from './recover.js';
import { serveCommand } from './serve.js';
import { walletCommand } from './wallet/index.js';
import { watchCommand } from './watch/index.js';

/** Every command exits with this when it could not do its job, as opposed to finding a fault. */
const COULD_NOT_RUN = 2;

function throwInsteadOfExiting(command: Command): void {
  command.exitOverride().commands.forEach(throwInsteadOfExiting);
}

const program = new Command('baccarat').description('Provably fair Mini-Baccarat and Mini Punto Banco');
// Commander's own `version` would have every command wait for the digest.
program.option('-V, --version', 'print the version and the build digest').on('option:version', () => {
  const { version, buildDigest } = buildOf();
  console.log(version, buildDigest);
  throw new CommanderError(0, 'commander.version', version);
});
for (const command of [
  serveCommand,
  recoverCommand,
  upgradeCommand,
  rotateCommand,
  archiveCommand,
  recountCommand,
  verifyCommand,
  watchCommand,
  ...labCommands,
  walletCommand,
])
  program.addCommand(command);
throwInsteadOfExiting(program);

try {
  await program.parseAsync();
} catch (error) {
  const wasReported = error instanceof CommanderError;
  if (!wasReported) console.error(error instanceof Error ? error.message : error);
  process.exitCode = wasReported && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
}
