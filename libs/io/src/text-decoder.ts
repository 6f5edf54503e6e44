import { getEncoding } from 'encoding-sniffer';

/**
 * Returns a decoder for a file or body that starts with these bytes. Text is UTF-8 unless a byte-order mark names
 * UTF-16, which is what Windows PowerShell writes. By default the decoder throws on bad bytes.
 */
export function textDecoderFor(start: Uint8Array, options = { fatal: true }): TextDecoder {
  return new TextDecoder(getEncoding(start, { transportLayerEncodingLabel: 'utf-8', maxBytes: 3 }), options);
}
