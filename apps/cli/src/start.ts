// `baccarat serve`, for `nest start`, which runs a file without arguments.
process.argv.splice(2, 0, 'serve');
await import('./main.js');
