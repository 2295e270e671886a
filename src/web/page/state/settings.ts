import { computed } from "@preact/signals";
import * as v from "valibot";
import { LANGUAGES, WORDS, preferredLanguage } from "../words/languages";
import { stored } from "./stored";

export const LOOKS = ["animals", "kanji", "letters"] as const;
export const THINKING_SECONDS = [1, 3, 10] as const;

const schema = v.object({
  screen: v.picklist(["play", "learn", "analyse"]),
  /** `null` follows the browser. */
  language: v.nullable(v.picklist(LANGUAGES)),
  look: v.picklist(LOOKS),
  hasCoach: v.boolean(),
  seconds: v.picklist(THINKING_SECONDS),
  /** `null` leaves it to the device's memory. */
  solves: v.nullable(v.boolean()),
});

export const settings = stored("settings", schema, {
  screen: "play",
  language: null,
  look: "animals",
  hasCoach: false,
  seconds: 1,
  solves: null,
});

export const screen = computed(() => settings.value.screen);
export const look = computed(() => settings.value.look);
export const language = computed(() => settings.value.language ?? preferredLanguage(navigator.languages));
export const words = computed(() => WORDS[language.value]);
