/** fsk_result, after FSK_OK. */
export const ERROR_KINDS = [
  'argument', 'memory', 'file', 'format', 'limit', 'unsupported', 'newerFormat', 'cancelled', 'gl',
] as const;

export type ErrorKind = typeof ERROR_KINDS[number];

/** Every failure of the library. Its message says where, what and how to fix it. */
export class StickerError extends Error {
  override name = 'StickerError';
  /** For a pack that did not open: all of its errors, of which the message is the first. */
  problems: string[] = [];

  constructor(readonly kind: ErrorKind, message: string) {
    super(message);
  }
}

/** @internal The C value of one of an enum's names. */
export function indexOf(names: readonly string[], name: string, what: string): number {
  if (!names.includes(name)) {
    throw new StickerError(
      'argument', `the ${what} is "${name}", but must be one of ${names.join(', ')}`);
  }
  return names.indexOf(name);
}

/** @internal C would take NaN or undefined for zero, and hide the caller's mistake. */
export function whole(value: number, what: string): number {
  if (!Number.isSafeInteger(value)) {
    throw new StickerError('argument', `${what} is ${value}, but must be a whole number`);
  }
  return value;
}

/** @internal */
export function microseconds(timeMs: number): bigint {
  if (!Number.isFinite(timeMs) || Math.abs(timeMs) > 9e15) {
    throw new StickerError('argument', `a time is ${timeMs}, but must be in milliseconds`);
  }
  return BigInt(Math.round(timeMs * 1000));
}
