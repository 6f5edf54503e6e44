import { Command } from 'commander';
import { checkCommand } from './check-command.js';
import { reconcileCommand } from './reconcile-command.js';
import { serveCommand } from './serve-command.js';

export const walletCommand = new Command('wallet')
  .description("try out, test and reconcile the casino's own wallet")
  .addCommand(serveCommand)
  .addCommand(checkCommand)
  .addCommand(reconcileCommand);
