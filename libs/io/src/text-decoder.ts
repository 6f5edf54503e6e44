import { getEncoding } from 'encoding-sniffer';

/**
 * Returns a decoder for a file or body that starts with these bytes. Text is UTF-8 unless a byte-order mark names
 * UTF-16, which is what Windows PowerShell writes. The decoder throws on bad bytes, instead of replacing them.
 */
export function textDecoderFor(start: Uint8Array): TextDecoder {
  return new TextDecoder(getEncoding(start, { transportLayerEncodingLabel: 'utf-8', maxBytes: 3 }), {
    fatal: true,
  });
}
