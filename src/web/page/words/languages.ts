import { en, type Words } from "./en";
import { ja } from "./ja";
import { ko } from "./ko";

export const LANGUAGES = ["en", "ja", "ko"] as const;
export type Language = (typeof LANGUAGES)[number];

export const WORDS: Record<Language, Words> = { en, ja, ko };

/** The first of the browser's languages that the page has. */
export function preferredLanguage(tags: readonly string[]): Language {
  const wanted = tags.flatMap((tag) => LANGUAGES.filter((language) => tag.toLowerCase().split("-")[0] === language));
  return wanted[0] ?? "en";
}
