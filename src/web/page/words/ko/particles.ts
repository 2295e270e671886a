/** A particle's form depends on whether the syllable before it ends in a consonant, as 27 of each 28 do. */
function withParticle(afterConsonant: string, afterVowel: string): (noun: string) => string {
  return (noun) =>
    noun + ((noun.charCodeAt(noun.length - 1) - "가".charCodeAt(0)) % 28 === 0 ? afterVowel : afterConsonant);
}

export const subject = withParticle("이", "가");
export const object = withParticle("을", "를");
