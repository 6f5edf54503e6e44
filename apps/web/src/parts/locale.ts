import { english, type Words } from './english.js';

/** By language tag, such as `pt-BR` or `pt`. */
const TRANSLATIONS: Record<string, Words> = { en: english };

/** For amounts and times. Undefined is the browser's. */
export let locale: string | undefined;
export let words = english;

/** For times. Undefined is the browser's. */
export let timeZone: string | undefined;

export function setTimeZone(name: string): void {
  timeZone = name;
}

/** Call it before drawing. Returns the language of the words, which is English where there is no translation. */
export function setLocale(tag: string | undefined): string {
  const { baseName, language } = new Intl.Locale(tag ?? navigator.language);
  const found = [baseName, language].find((each) => each in TRANSLATIONS) ?? 'en';
  [locale, words] = [tag, TRANSLATIONS[found] ?? english];
  return found;
}
