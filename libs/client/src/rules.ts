export * from '#baccarat';
export * from '#fair-shoe';
export { portableHashes } from '#fair-shoe/portable-hashes';
