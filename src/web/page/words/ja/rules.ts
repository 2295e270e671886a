// The rules, in sentences.

import type { RulePhrases } from "../types";

const ownKing = (king: string): string => `じぶんの ${king}が すぐ とられてしまう ては はんそくだよ。`;

export const rule: RulePhrases = {
  capture: (king) => `あいての ${king}を つかまえたら かち。じぶんの ${king}は まもろう！`,
  checkmate: (king) =>
    `あいての ${king}を ねらうのが「おうて」。どうしても たすからない おうてが「つみ」で、かち。${ownKing(king)}`,
  checks: (king, count) =>
    `あいての ${king}を ねらうのが「おうて」。${count}かい おうてを したら かち。${count > 1 ? "どうしても たすからない おうてでも かち。" : ""}${ownKing(king)}`,
  steps: (directions) => `${directions.join("・")}に 1マス。`,
  slides: (directions, range) => `${directions.join("・")}に ${range === null ? "どこまでも" : `${range}マスまで`}。`,
  hops: (directions, range) =>
    `${directions.join("・")}に、こまを ひとつだけ ジャンプして ${range === null ? "どこまでも" : `${range}マスめまで`}。`,
  grasshops: (directions) => `${directions.join("・")}に、さいしょの こまの すぐ むこうへ ジャンプ。`,
  keepsToPalace: (piece) => `${piece}は じぶんの おしろから でられないよ。`,
  borrows: (king) =>
    `すぐ うしろに なかまが いる こまは、じぶんの うごきの かわりに、その なかまの もともとの うごきに なるよ。${king}も おなじ。みどりの しるしが いまの うごきだよ。`,
  turnsInto: (piece) => `${piece}に なれるよ。`,
  mostPerFile: (piece, count) => `じぶんの ${piece}が ${count}まい ある たての れつに、${piece}は おけないよ。`,
  stalemate: (result, hasChecks) =>
    `${hasChecks ? "おうてでは ないのに " : ""}うごかせる てが なくなったら ${{ win: "かち", draw: "ひきわけ", loss: "まけ" }[result]}。`,
  repetition: (count, outcome) =>
    `おなじ ばめんが ${count}かい でたら ${
      {
        draw: "ひきわけ",
        makerLoses: "その ばめんに した ひとの まけ",
        makerWins: "その ばめんに した ひとの かち",
        first: "せんての かち",
        second: "ごての かち",
      }[outcome]
    }。`,
  try: (king) => `じぶんの ${king}が ほしの マスに はいる「トライ」でも かてるよ。`,
  tryAtOnce: "はいったら すぐに かち。",
  trySafe: "そこで あいてに ねらわれていなければ かち。",
  tryAfterReply: "あいてが つぎの てで とらなければ かち。",
  trySafeOrAfterReply:
    "ねらわれていなければ すぐに かち。ねらわれていても、あいてが すぐ つぎの てで とらなければ かち。",
  extinction: (count, result, king, pieces) =>
    `あいての ${pieces ? `${pieces.join("・")}が ` : `こまが、${king}も いれて `}${count === 0 ? "なく" : `${count}まいに `}${{ loss: "なっても かち", draw: "なったら ひきわけ", win: "なったら まけ" }[result]}。`,
  jumps: (directions, squares) => `${directions.join("・")}の ${squares}マスさきへ ジャンプ。`,
  turningJumps: (forward, across, sides) =>
    `${forward > 0 ? "まえ" : "うしろ"}に ${Math.abs(forward)}マス、${sides === 0 ? "よこ" : sides > 0 ? "みぎ" : "ひだり"}に ${across}マスの ところへ ジャンプ。`,
  allTurningJumps: (long, short) => `たてか よこに ${long}マス、そこから まがって ${short}マスの ところへ ジャンプ。`,
  lame: "とちゅうに こまが あると いけないよ。",
  keepsToStars: (piece) => `${piece}は ほしの マスにしか いけないよ。`,
  promotes: (where, needsCapture, isForced) =>
    `この こまたちは、${where ? (where === "to" ? "ほしの マスに はいる てで " : "ほしの マスに はいる てや そこから うごく てで ") : needsCapture ? "" : "うごくたびに "}` +
    `${needsCapture ? "こまを とるたびに " : ""}${isForced ? "うらがえるよ" : "うらがえっても いいよ"}。`,
  mustPromote: (piece) => `${piece}は ほしの マスに すすむと かならず うらがえるよ。`,
  staysPromoted: (piece) =>
    `${piece ? `${piece}は、とられるまで ${piece}の` : "そのあとは、とられるまで その"} ままだよ。`,
  stuck: (piece) => `うごけない マスに おいた ${piece}は、そこから うごけないよ。`,
  declaration: (king, bigPieces) =>
    `ほしの マスが あいての じんち。${king}が おうてされずに そこに いて、ほかの なかまも 10まい いじょう はいり、てんすうが せんては 28てん、ごては 27てん いじょう あれば、かちを せんげん できるよ。` +
    `かぞえるのは その じんちの じぶんの こまと もちごま。${bigPieces.join("と ")}は うらでも 5てん、${king}は 0てん、ほかは 1てん。`,
  moveLimit: (count) => `こまを とったり おいたり、なったり しない てが ふたりとも ${count}かい つづいたら ひきわけ。`,
  noDropMate: (piece, king) => `あいての ${king}の すぐ まえに ${piece}を おいて「つみ」に しては いけないよ。`,
};
