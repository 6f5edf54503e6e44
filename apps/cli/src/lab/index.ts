import type { Command } from 'commander';

export const labCommands: Command[] = [];
