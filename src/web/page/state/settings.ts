import { computed } from "@preact/signals";
import * as v from "valibot";
import { perTab, shared } from "../storage/stored";
import { LANGUAGES, WORDS, preferredLanguage } from "../words/languages";

export const LOOKS = ["animals", "kanji", "letters"] as const;
export const THINKING_SECONDS = [1, 3, 10] as const;

const schema = v.object({
  /** `null` follows the browser. */
  language: v.nullable(v.picklist(LANGUAGES)),
  look: v.picklist(LOOKS),
  /** `null` leaves it to the level. */
  hasCoach: v.nullable(v.boolean()),
  hasSound: v.optional(v.boolean(), true),
  seconds: v.picklist(THINKING_SECONDS),
  /** `null` leaves it to the device's memory. */
  solves: v.nullable(v.boolean()),
});

export const settings = shared("settings", schema, {
  language: null,
  look: "animals",
  hasCoach: null,
  hasSound: true,
  seconds: 1,
  solves: null,
});

export const screenSchema = v.picklist(["play", "learn", "analyse", "make"]);
export type Screen = v.InferOutput<typeof screenSchema>;

/** With `hasKanji`, Analyse has a record whose readers expect kanji, and not animals. */
export const shown = perTab("screen", v.object({ screen: screenSchema, hasKanji: v.boolean() }), {
  screen: "play",
  hasKanji: false,
});

export const screen = computed(() => shown.value.screen);
export const look = computed(() => {
  const { look } = settings.value;
  return look === "animals" && screen.value === "analyse" && shown.value.hasKanji ? "kanji" : look;
});
export const language = computed(() => settings.value.language ?? preferredLanguage(navigator.languages));
export const words = computed(() => WORDS[language.value]);

export function showScreen(screen: Screen): void {
  shown.update({ screen });
}

export function chooseLook(look: (typeof LOOKS)[number]): void {
  shown.update({ hasKanji: false });
  settings.update({ look });
}
