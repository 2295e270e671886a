// The layout of a screen with a board. On a phone all but the panel fits without scrolling.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Rules, Side } from "../../../engine/questions";
import { playSound } from "../../sounds";
import { screen } from "../../state/settings";
import { Button, type Action } from "./controls";
import { Emblem, King } from "./drawings";
import { Icon } from "./icon";

export interface Speech {
  text: string;
  /** Whose king stands beside the words. */
  side: Side;
  /** Each has a sound. `gentle` is for one who has lost. */
  mood?: "happy" | "worried" | "gentle";
  /** What a screen reader hears, if that is more or less than the text. */
  spoken?: string;
}

interface StageProps {
  rules: Rules;
  speech: Speech;
  board: ComponentChildren;
  /** On top of the board. */
  overlay?: ComponentChildren;
  /** Between the board and the tools. */
  extra?: ComponentChildren;
  tools: Action[];
  /** A number of stars, to stand beside the speech. */
  score?: number;
  /** The panel. */
  children?: ComponentChildren;
}

/** The bubble keeps its size, so that the board never moves, and a long text gets smaller letters. */
function lengthOf(text: string): "long" | "longest" | undefined {
  const wide = text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu)?.length ?? 0;
  const width = text.length + wide * 0.8;
  return width > 76 ? "longest" : width > 56 ? "long" : undefined;
}

export function Stage({ rules, speech, board, overlay, extra, tools, score, children }: StageProps): JSX.Element {
  useLayoutEffect(() => void scrollTo(0, 0), [rules.id, rules.definition]);
  const heard = useRef(speech.mood);
  useEffect(() => {
    if (speech.mood && speech.mood !== heard.current && screen.peek() !== "analyse") playSound(speech.mood);
    heard.current = speech.mood;
  }, [speech.mood]);
  return (
    <div class="screen" style={{ "--shape": rules.files / rules.ranks }}>
      <div class="stage">
        <div class="speech" data-mood={speech.mood}>
          {speech.mood === "happy" || speech.mood === "gentle" ? (
            <Emblem name={speech.mood} />
          ) : (
            <King rules={rules} side={speech.side} />
          )}
          <p aria-hidden={speech.spoken === undefined} data-length={lengthOf(speech.text)}>
            {speech.text}
          </p>
          {score !== undefined && (
            <b class="stars" aria-hidden="true">
              <Icon name="star" /> {score}
            </b>
          )}
          <div class="unseen" role="status">
            {speech.spoken ?? speech.text}
          </div>
        </div>
        <div class="arena">
          {board}
          {overlay}
        </div>
        {extra && <div class="extra">{extra}</div>}
        <div class="tools">
          {/* By place, so that the focus stays when the tools change. */}
          {tools.map((tool, place) => (
            <Button key={place} {...tool} />
          ))}
        </div>
      </div>
      <div class="panel">{children}</div>
    </div>
  );
}
