import { Command } from 'commander';

export const walletCommand = new Command('wallet');
