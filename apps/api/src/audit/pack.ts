// A solo round's record would be a quarter of what its round stores, so it is deflated to under a third.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { MAX_LINE_LENGTH } from '#audit-log';

/** What such records have in common. It is permanent: stored ones refer to it. */
const dictionary = Buffer.from(
  '"outcome":"push""winner":"tie"}"type":"tie"}"sessionId":"{"accountId":"","at":"2027-01-01T00:00:00.000Z",' +
    '"bets":[{"amount":100,"commission":0,"id":"-8000-0","outcome":"lose","payout":0,"type":"player"},' +
    '{"amount":1000,"commission":0,"id":"","outcome":"win","payout":200,"type":"banker"}],"cards":["",' +
    '"clientSeed":"","key":"","ledger":[{"amount":-100,"balanceAfter":null,"id":"","kind":"stake","sequence":1},' +
    '{"amount":200,"balanceAfter":1,"id":"","kind":"payout","sequence":1}],"loggedAt":"20","number":1,' +
    '"roundId":"","rulesVersion":1,"salt":"","shoeId":"","tableId":"","type":"solo-round","version":1,' +
    '"winner":"player"}"winner":"banker"}',
);

// With zlib's usual sizes, setting up for each record would cost more than packing it.
const SMALL = { dictionary, windowBits: 11, memLevel: 4, chunkSize: 2048 };

export const pack = (record: string): Buffer => deflateRawSync(record, SMALL);

/** A row of `log_entry` has one or the other. */
export interface StoredRecord {
  record: string | null;
  packed?: Uint8Array | null;
}

/** Returns the text that was hashed. */
export const textOf = ({ record, packed }: StoredRecord): string =>
  record ?? inflateRawSync(packed ?? '', { ...SMALL, maxOutputLength: MAX_LINE_LENGTH }).toString();
