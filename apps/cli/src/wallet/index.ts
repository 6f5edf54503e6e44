import { Command } from 'commander';
import { checkCommand } from './check-command.js';
import { serveCommand } from './serve-command.js';

export const walletCommand = new Command('wallet')
  .description("try out and test the casino's own wallet")
  .addCommand(serveCommand)
  .addCommand(checkCommand);
