// The rules, in sentences.

import type { RulePhrases } from "../types";
import { object, subject } from "./particles";

const ownKing = (king: string): string => `내 ${subject(king)} 장군을 받게 하거나, 장군인 채로 두면 안 돼요.`;

export const rule: RulePhrases = {
  capture: (king) => `상대 ${object(king)} 잡으면 이겨요. 내 ${king}도 잘 지키세요!`,
  checkmate: (king) =>
    `상대 ${object(king)} 공격하는 것이 장군이에요. 어떻게 해도 막을 수 없는 장군이 외통이고, 그러면 이겨요. ${ownKing(king)}`,
  checks: (king, count) =>
    `상대 ${object(king)} 공격하는 것이 장군이에요. 장군을 ${count}번 부르면 이겨요.${count > 1 ? " 막을 수 없는 장군을 불러도 이겨요." : ""} ${ownKing(king)}`,
  steps: (directions) => `${directions.join(", ")} 한 칸.`,
  slides: (directions, range) => `${directions.join(", ")} ${range === null ? "몇 칸이든" : `${range}칸까지`}.`,
  hops: (directions, range) =>
    `${directions.join(", ")} 말을 딱 하나 점프해서 ${range === null ? "몇 칸이든" : `${range}번째 칸까지`}.`,
  grasshops: (directions) => `${directions.join(", ")} 처음 만나는 말 바로 뒤로 점프.`,
  keepsToPalace: (piece) => `${subject(piece)} 자기 궁성 밖으로 나가면 안 돼요.`,
  borrows: (king) =>
    `바로 뒤에 같은 편 말이 있으면, 자기 움직임 대신 그 말의 원래 움직임을 써요. ${king}도 그래요. 초록색 표시가 지금의 움직임이에요.`,
  turnsInto: (piece) => `${subject(piece)} 될 수 있어요.`,
  mostPerFile: (piece, count) => `내 ${subject(piece)} ${count}개 있는 세로줄에는 ${object(piece)} 놓을 수 없어요.`,
  stalemate: (result, hasChecks) =>
    `${hasChecks ? "장군이 아닌데 " : ""}둘 수 있는 수가 없으면 ${{ win: "이겨요", draw: "비겨요", loss: "져요" }[result]}.`,
  repetition: (count, outcome) =>
    `같은 모양이 ${count}번 나오면 ${
      {
        draw: "비겨요",
        makerLoses: "그 모양을 만든 사람이 져요",
        makerWins: "그 모양을 만든 사람이 이겨요",
        first: "선공이 이겨요",
        second: "후공이 이겨요",
      }[outcome]
    }.`,
  try: (king) => `내 ${subject(king)} 별이 있는 칸에 가는 ‘트라이’로도 이겨요.`,
  tryAtOnce: "도착하면 바로 이겨요.",
  trySafe: "거기서 상대가 잡을 수 없으면 이겨요.",
  tryAfterReply: "상대가 다음 수에 잡지 않으면 이겨요.",
  trySafeOrAfterReply: "상대가 잡을 수 없으면 바로 이겨요. 잡을 수 있더라도, 바로 다음 수에 잡지 않으면 이겨요.",
  extinction: (count, result, king, pieces) =>
    `상대 ${pieces ? subject(pieces.join(", ")) : `말이 ${king}까지 합쳐`} ${count > 0 ? `${count}개만 남` : "하나도 남지 않"}${{ loss: "아도 이겨요", draw: "으면 비겨요", win: "으면 져요" }[result]}.`,
  jumps: (directions, squares) => `${directions.join(", ")} ${squares}칸 점프.`,
  turningJumps: (forward, across, sides) =>
    `${forward > 0 ? "앞으로" : "뒤로"} ${Math.abs(forward)}칸, ${sides === 0 ? "옆" : sides > 0 ? "오른쪽" : "왼쪽"}으로 ${across}칸 간 곳으로 점프.`,
  allTurningJumps: (long, short) => `가로나 세로로 ${long}칸, 꺾어서 ${short}칸 간 곳으로 점프.`,
  lame: "길을 막는 말이 있으면 못 가요.",
  keepsToStars: (piece) => `${subject(piece)} 갈 수 있는 곳은 별이 있는 칸뿐이에요.`,
  promotes: (where, needsCapture, isForced) =>
    `이 말들은 ${where ? (where === "to" ? "별이 있는 칸으로 " : "별이 있는 칸으로 가거나 거기서 ") : ""}` +
    `${needsCapture ? `${where ? "움직여 " : ""}다른 말을 잡을` : "움직일"} 때마다 ${isForced ? "뒤집혀요" : "뒤집을 수 있어요"}.`,
  mustPromote: (piece) => `${subject(piece)} 별이 있는 칸으로 가면 꼭 뒤집혀요.`,
  staysPromoted: (piece) => `${piece ? `${subject(piece)} 되면` : "뒤집히면"} 잡힐 때까지 그대로예요.`,
  stuck: (piece) => `움직일 수 없는 칸에 놓은 ${subject(piece)} 있으면, 그 말은 거기서 꼼짝 못 해요.`,
  declaration: (king, bigPieces) =>
    `별이 있는 칸이 상대 진영이에요. 내 ${subject(king)} 장군을 받지 않고 거기에 있고, 다른 내 말도 10개 이상 들어가 있고, 점수가 선공은 28점, 후공은 27점 이상이면 승리를 선언할 수 있어요. ` +
    `상대 진영의 내 말과 잡은 말을 세어요. ${bigPieces.join(", ")}: 뒤집혀도 5점, ${king}: 0점, 나머지: 1점.`,
  moveLimit: (count) => `말을 잡지도, 놓지도, 승격하지도 않는 수를 양쪽이 ${count}번씩 두면 비겨요.`,
  noDropMate: (piece, king) => `상대 ${king} 바로 앞에 ${object(piece)} 놓아서 외통을 만들면 안 돼요.`,
};
