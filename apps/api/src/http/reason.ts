// The rule for a reason that a person gives. It imports nothing, so that commands can check one without loading Nest.

// With the u flag a length counts characters, and only a lone surrogate is in the class Cs.
export const isReason = (text: string): boolean =>
  /^(?=\s*\S)(?:[^\p{Cc}\p{Cs}]|[\t\r\n]){1,1000}$/u.test(text);

export const REASON_RULE =
  'must be well-formed text of 1 to 1000 characters, not blank, with no control characters but line breaks';
