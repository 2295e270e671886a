/** Above this no language has a word that a child knows. */
const LARGEST_NAMED = 1e15;

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** Such as `27 billion` or `10²¹`. */
export function roughly(number: number, language: string): string {
  if (number >= LARGEST_NAMED)
    return `10${[...Math.log10(number).toFixed(0)].map((digit) => SUPERSCRIPTS[Number(digit)]).join("")}`;
  return number.toLocaleString(language, { notation: "compact", compactDisplay: "long", maximumSignificantDigits: 2 });
}
