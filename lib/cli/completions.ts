// Shell completions, made from the commands' own definitions.
import type { Command } from "./command.ts";
import { flagName } from "./flags.ts";

export const SHELLS = ["bash", "zsh", "fish"] as const;

interface Place {
  /** The words so far, such as ["lexicon", "build"]. */
  readonly path: readonly string[];
  readonly subcommands: readonly Command[];
  readonly flags: readonly { name: string; help: string; takesValue: boolean; choices: string[] }[];
}

function placesOf(
  path: readonly string[],
  { flags = {}, subcommands = [] }: Partial<Command>,
): Place[] {
  const described = Object.entries(flags).map(([key, { help, placeholder = "" }]) => {
    const choices = /^[a-z\d-]+(\|[a-z\d-]+)+$/.test(placeholder) ? placeholder.split("|") : [];
    return { name: flagName(key), help, takesValue: placeholder !== "", choices };
  });
  return [
    { path, subcommands, flags: described },
    ...subcommands.flatMap((command) => placesOf([...path, command.name], command)),
  ];
}

function bashScript(places: readonly Place[]): string[] {
  const cases = places.toSorted((a, b) => b.path.length - a.path.length).flatMap(
    ({ path, subcommands, flags }) => {
      const start = `"${path.map((word) => `${word} `).join("")}"`;
      const names = subcommands.map(({ name }) => name);
      return [
        ...flags.filter(({ choices }) => choices.length > 0)
          .map(({ name, choices }) => `    ${start}*"${name} ") words="${choices.join(" ")}" ;;`),
        `    ${start}*) words="${names.join(" ")}" flags="${
          flags.map(({ name }) => `${name} `).join("")
        }--help" ;;`,
      ];
    },
  );
  return [
    "_tilepipe() {",
    '  local words="" flags="" before="" at current="${COMP_WORDS[COMP_CWORD]}"',
    '  for ((at = 1; at < COMP_CWORD; at++)); do before+="${COMP_WORDS[at]} "; done',
    '  case "$before" in',
    ...cases,
    "  esac",
    '  [[ "$current" == -* ]] && words="$flags"',
    '  COMPREPLY=($(compgen -W "$words" -- "$current"))',
    "}",
    "complete -o default -F _tilepipe tilepipe",
  ];
}

function fishScript(places: readonly Place[]): string[] {
  const quoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
  return places.flatMap(({ path, subcommands, flags }) => {
    const names = subcommands.map(({ name }) => name);
    const conditions = path.map((word) => `__fish_seen_subcommand_from ${word}`)
      .concat(names.length > 0 ? `not __fish_seen_subcommand_from ${names.join(" ")}` : []);
    const start = `complete -c tilepipe -n ${quoted(conditions.join("; and "))}`;
    return [
      ...subcommands.map(({ name, summary }) => `${start} -f -a ${name} -d ${quoted(summary)}`),
      ...flags.map(({ name, help, takesValue, choices }) => {
        const value = choices.length > 0
          ? ` -x -a ${quoted(choices.join(" "))}`
          : takesValue
          ? " -r"
          : "";
        return `${start} -l ${name.slice(2)}${value} -d ${quoted(help)}`;
      }),
    ];
  });
}

export function completionScript(
  shell: typeof SHELLS[number],
  subcommands: readonly Command[],
): string {
  const places = placesOf([], { subcommands });
  const prelude = shell === "zsh"
    ? ["autoload -U +X compinit bashcompinit && compinit && bashcompinit"]
    : [];
  return `${[...prelude, ...(shell === "fish" ? fishScript : bashScript)(places)].join("\n")}\n`;
}
