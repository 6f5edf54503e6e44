import { english, type Words } from './english.js';

/** Translations are keyed by language tag, such as `pt-BR` or `pt`. */
const TRANSLATIONS: Record<string, Words> = { en: english };

/** The locale for amounts and times. Undefined means the browser's locale. */
export let locale: string | undefined;
export let words = english;

/** The time zone for times. Undefined means the browser's time zone. */
export let timeZone: string | undefined;

export function setTimeZone(name: string): void {
  timeZone = name;
}

/** Call this before rendering. Returns the language of the text, which is English if there is no translation. */
export function setLocale(tag: string | undefined): string {
  const { baseName, language } = new Intl.Locale(tag ?? navigator.language);
  const found = [baseName, language].find((each) => each in TRANSLATIONS) ?? 'en';
  [locale, words] = [tag, TRANSLATIONS[found] ?? english];
  return found;
}
