# What manual/limits.md shows, by section. A page writes {{ limits.NAME }} for one of the values.

runs:
  max_steps:
    constant: scenario.MAX_STEPS_LIMIT
    unit: count
    what: { en: The step budget, ja: ステップ予算 }
  report_bytes:
    constant: tools.MAX_REPORT_BYTES
    unit: bytes
    what: { en: A report, ja: レポート }
  note_bytes:
    constant: tools.MAX_NOTE_BYTES
    unit: bytes
    what: { en: A note, ja: ノート }
  action_bytes:
    constant: actions.MAX_ACTION_BYTES
    unit: bytes
    what: { en: An action, ja: アクション }
  depth:
    constant: strict_json.MAX_DEPTH
    unit: levels
    what: { en: Nesting in an action, ja: アクションの入れ子 }
  result_bytes:
    constant: task.MAX_RESULT_BYTES
    unit: bytes
    what: { en: What a tool returns, ja: ツールの戻り値 }
  schema_depth:
    constant: schema.keywords.MAX_SCHEMA_DEPTH
    unit: levels
    what: { en: "Nesting in a schema, with its references", ja: スキーマの入れ子（参照を含む） }
  pattern_length:
    constant: schema.pattern.MAX_LENGTH
    unit: characters
    what: { en: A pattern in a schema, ja: スキーマのパターン }
  pattern_depth:
    constant: schema.pattern.MAX_DEPTH
    unit: levels
    what: { en: Nesting of groups in a pattern, ja: パターンのグループの入れ子 }
  pattern_ranges:
    constant: schema.pattern.MAX_WIDE_RANGES
    unit: count
    what: { en: "Ranges beyond Latin-1 in a schema's patterns", ja: スキーマのパターンに含まれる Latin-1 の外の文字範囲 }
  pattern_steps:
    constant: schema.pattern.MAX_STEPS_PER_CHARACTER
    unit: count
    what: { en: "Steps of matching, for each character of the pattern and the text", ja: 照合の手数（パターンと文字列の 1 文字あたり） }

files:
  file_bytes:
    constant: cli.files.MAX_FILE_BYTES
    unit: bytes
    what: { en: Any file, ja: すべてのファイル }
  json_values:
    constant: strict_json.MAX_VALUES
    unit: count
    what: { en: Values in a JSON file, ja: JSON ファイルに含まれる値の数 }
  artifact_bytes:
    constant: artifact.MAX_ARTIFACT_BYTES
    unit: bytes
    what: { en: An artifact, ja: 成果物 }
  script_bytes:
    constant: scenario.MAX_SCRIPT_BYTES
    unit: bytes
    what: { en: A script, ja: スクリプト }
  task_file_bytes:
    constant: cli.task_file.MAX_BYTES
    unit: bytes
    what: { en: A task file, ja: タスクのファイル }
  script_depth:
    constant: scenario.MAX_SCRIPT_DEPTH
    unit: levels
    what: { en: Nesting in a script, ja: スクリプトの入れ子 }
  prediction_bytes:
    constant: grading.prediction.MAX_BYTES
    unit: bytes
    what: { en: A prediction, ja: 予測 }
  prediction_events:
    constant: grading.prediction.MAX_EVENTS
    unit: count
    what: { en: Events in a prediction, ja: 予測のイベント数 }
  prediction_depth:
    constant: grading.typed_json.MAX_DEPTH
    unit: levels
    what: { en: Nesting in a prediction, ja: 予測の入れ子 }
  notebook_bytes:
    constant: grading.notebook.MAX_BYTES
    unit: bytes
    what: { en: A notebook, ja: ノートブック }
  notebook_attempts:
    constant: grading.notebook.MAX_ATTEMPTS
    unit: count
    what: { en: Attempts in a notebook file, ja: ノートブックのファイルに含まれる解答の回数 }
  zip_bytes:
    constant: classroom.handed_in.MAX_UNPACKED_BYTES
    unit: bytes
    what: { en: What one zip of notebooks may unpack to, ja: ノートブックの zip 1 つの展開後の大きさ }
  zip_files:
    constant: classroom.handed_in.MAX_ZIP_FILES
    unit: count
    what: { en: Files in one zip, ja: zip 1 つの中のファイル数 }
  zip_depth:
    constant: classroom.handed_in.MAX_ZIP_DEPTH
    unit: levels
    what: { en: Zips inside one another, ja: zip の入れ子 }
  recording_bytes:
    constant: wire.recording.MAX_BYTES
    unit: bytes
    what: { en: A recording, ja: モデルとのやり取りの記録 }

page:
  command_length:
    constant: page.shell.MAX_COMMAND_LENGTH
    unit: characters
    what: { en: A command line, ja: コマンドライン }
  field_length:
    constant: grading.exercise.MAX_FIELD_LENGTH
    unit: characters
    what: { en: One field of an answer, ja: 解答の 1 項目 }
  list_length:
    constant: grading.lines.MAX_CHARACTERS
    unit: characters
    what: { en: An answer that is read line by line, ja: 行ごとに読み取る解答 }
  condition_length:
    constant: lessons.day73.audit.conditions.MAX_LENGTH
    unit: characters
    what: { en: One termination condition, ja: 発火条件 1 つ }
  typed_actions:
    constant: grading.typed_script.MAX_ACTIONS
    unit: count
    what: { en: Actions in a run built to order, ja: 指定どおりに組み立てる実行のアクション数 }
  schema_length:
    constant: lessons.day74.schema.probe.MAX_SCHEMA_CHARS
    unit: characters
    what: { en: A schema that you write, ja: 解答として書くスキーマ }
  schema_steps:
    constant: lessons.day74.schema.probe.MAX_PATTERN_STEPS
    unit: count
    what: { en: "Steps of matching, for all the patterns of a schema that you write", ja: 解答として書くスキーマのパターン全体の照合の手数 }
  source_length:
    constant: page.console.MAX_SOURCE_CHARS
    unit: characters
    what: { en: Code in the console, ja: コンソールのコード }
  output_length:
    constant: execution.output.MAX_OUTPUT_CHARS
    unit: characters
    what: { en: "What your code prints, before it is cut off", ja: コードの出力（超えると打ち切り） }

labs:
  lab_text:
    constant: labs.limits.MAX_TEXT_LENGTH
    unit: characters
    what: { en: A question or an instruction, ja: 質問や指示 }
  coding_turns:
    constant: labs.limits.MAX_TURNS
    unit: count
    what: { en: The budget of turns in the coding lab, ja: コーディングのラボのターン数の予算 }
  lab_file:
    constant: labs.fix_tests.tools.MAX_FILE_LENGTH
    unit: characters
    what: { en: A file after an edit, ja: 編集後のファイル }
  test_instructions:
    constant: execution.watchdog.MAX_WORK
    unit: count
    what: { en: Calls and passes of loops in one test, ja: 1 つのテストでの呼び出しとループの回数 }
  test_seconds:
    constant: labs.fix_tests.runner.MAX_SECONDS
    unit: seconds
    what: { en: Time for running the tests, ja: テストの実行時間 }
  calc_length:
    constant: labs.react.calc.MAX_LENGTH
    unit: characters
    what: { en: A calc expression, ja: calc の式 }
  calc_digits:
    constant: labs.react.calc.MAX_DIGITS
    unit: digits
    what: { en: A number in calc, ja: calc で扱う数 }
  react_iterations:
    constant: labs.react.inputs.MAX_ITERATIONS
    unit: count
    what: { en: The budget of ReAct iterations, ja: ReAct の反復回数の予算 }
  react_reply:
    constant: labs.react.inputs.MAX_REPLY_LENGTH
    unit: characters
    what: { en: A ReAct reply that you supply, ja: 自分で用意する ReAct の返答 }
  reply_bytes:
    constant: wire.session.MAX_REPLY_BYTES
    unit: bytes
    what: { en: A real model's reply, ja: 実際のモデルの返答 }
  reply_calls:
    constant: wire.session.MAX_CALLS_IN_A_REPLY
    unit: count
    what: { en: Tool calls in one reply, ja: 1 つの返答に含まれるツール呼び出しの数 }
