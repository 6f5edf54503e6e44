import { serve } from '#api/background/thread';
import { nodeHashes } from '#fair-shoe/node-hashes';
import { hashLines } from '#audit-log/verify/hash-lines';

export const hash = (texts: string[]): Uint8Array | null => hashLines(nodeHashes, texts);

serve(hash);
