import { expect, test } from "vitest";
import { Lines } from "./lines";

test("the lines are the same wherever the text is cut", () => {
  const text = "first\n\nthe longest\nlast\n";
  for (let cut = 0; cut <= text.length; cut++) {
    const lines = new Lines();
    lines.append(text.slice(0, cut));
    lines.append(text.slice(cut));

    const all = Array.from({ length: lines.count }, (_, index) => lines.at(index));
    expect(all).toEqual(["first", "", "the longest", "last"]);
    expect(lines.longest).toBe(11);
  }
});
