import type { Command } from 'commander';
import { oddsCommand } from './odds-command.js';
import { rngCommand } from './rng-command.js';
import { simulateCommand } from './simulate-command.js';

export const labCommands: Command[] = [oddsCommand, simulateCommand, rngCommand];
