// Bytes as text inside the page: five characters for four bytes, which is 6% less than Base64.

/** The digits are the characters from `#` on, with `~` in place of the `<` that could end an element. */
const [ZERO, ANGLE, TILDE] = [35, 60, 126];

/** A last group of fewer bytes is padded, and keeps one character more than it has bytes. */
export function encode(bytes: Uint8Array): string {
  const text = new Uint8Array(Math.ceil((bytes.length * 5) / 4));
  for (let group = 0; 4 * group < bytes.length; group++) {
    let value = 0;
    for (let place = 0; place < 4; place++) value = value * 256 + (bytes[4 * group + place] ?? 0);
    for (let place = 4; place >= 0; place--) {
      const code = ZERO + (value % 85);
      text[5 * group + place] = code === ANGLE ? TILDE : code;
      value = Math.floor(value / 85);
    }
  }
  return new TextDecoder().decode(text);
}

export function decode(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(Math.floor((text.length * 4) / 5));
  for (let group = 0; 5 * group < text.length; group++) {
    let value = 0;
    for (let index = 5 * group; index < 5 * group + 5; index++) {
      // The highest digit makes up for what the encoder cut off.
      const code = index < text.length ? text.charCodeAt(index) : ZERO + 84;
      value = value * 85 + (code === TILDE ? ANGLE : code) - ZERO;
    }
    for (let place = 0; place < 4; place++) bytes[4 * group + place] = value >>> (24 - 8 * place);
  }
  return bytes;
}
