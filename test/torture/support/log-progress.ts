export function logProgress(message: string): void {
  console.log(`${process.uptime().toFixed(0).padStart(4)} s  ${message}`);
}
