//! Every word on the page, in both languages. `{}` stands for the next value, and `{1}` for the second.

/// Makes the struct and a constant for each language, so a missing translation does not compile.
macro_rules! strings {
    (labels { $($label:ident: $label_en:literal, $label_zh:literal;)* } phrases { $($name:ident: $en:literal, $zh:literal;)* }) => {
        pub struct Strings {
            $(pub $label: &'static str,)*
            $(pub $name: &'static str,)*
        }

        pub const ENGLISH: Strings = Strings { $($label: $label_en,)* $($name: $en,)* };
        pub const CHINESE: Strings = Strings { $($label: $label_zh,)* $($name: $zh,)* };

        impl Strings {
            /// The text for a `data-text` or `data-label` attribute of index.html.
            pub fn label(&self, name: &str) -> Option<&'static str> {
                const NAMES: &str = concat!($(stringify!($label), " ",)*);
                let place = NAMES.split(' ').position(|known| known == name)?;
                [$(self.$label,)*].get(place).copied()
            }

            #[cfg(test)]
            pub fn all(&self) -> Vec<(&'static str, &'static str)> {
                vec![$((stringify!($label), self.$label),)* $((stringify!($name), self.$name),)*]
            }
        }
    };
}

strings! {
    labels {
        score: "Score", "得分";
        best: "Best", "最高分";
        new_game: "New Game", "新游戏";
        undo: "Undo", "撤销";
        hint: "Hint", "提示";
        menu: "Menu", "菜单";
        board: "Board", "棋盘";
        directions: "Direction buttons", "方向按钮";
        move_up: "Move up", "上移";
        move_down: "Move down", "下移";
        move_left: "Move left", "左移";
        move_right: "Move right", "右移";
        back: "Back to the menu", "返回菜单";
        close: "Close", "关闭";
        storage_warning: "This browser is not saving your game.", "浏览器目前无法保存你的对局。";
        export: "Export", "导出";
        drop_here: "Drop a game or a backup here", "把对局文件或备份拖到这里";

        boards: "Size and seed", "棋盘与种子";
        archive: "Your games", "对局记录";
        stats: "Statistics", "统计";
        share: "Share", "分享";
        import: "Import", "导入";
        settings: "Settings", "设置";
        help: "How to play", "玩法说明";
        review_game: "Review this game", "复盘本局";
        autoplay: "Autoplay", "自动游玩";

        board_size: "Board size", "棋盘大小";
        sizes_note: "Each size keeps its own game and best score.", "每种大小都单独保留对局和最高分。";
        rows: "Rows", "行数";
        columns: "Columns", "列数";
        switch_size: "Use this size", "使用此大小";
        same_game: "The same game as a friend", "和朋友玩同一局";
        seed_note: "The same seed, size and moves bring the same tiles. Such games do not raise your best score.", "种子、大小和走法相同，出现的方块就相同。这类对局不计入最高分。";
        today: "Today’s game", "每日一局";
        seed: "Seed (any text)", "种子（任意文字）";
        start: "Start", "开始";

        backup_title: "Backup", "备份";
        backup_note: "Games live in this browser, and clearing its data removes them. A backup is one file with everything; restoring it adds to what is here.", "对局只保存在这个浏览器里，清除浏览器数据后就会消失。备份会把全部内容存成一个文件；恢复时会与现有对局合并。";
        path_note: "Firefox ties saved games to this file’s name and folder. Back up before you move or rename it.", "Firefox 按本文件的名称和位置保存对局。移动或重命名之前，请先备份。";
        backup: "Back up everything", "备份全部";
        restore: "Restore a backup", "恢复备份";

        game_code: "Game code", "对局码";
        code_note: "It holds every move. A friend imports it to watch or play on.", "对局码包含每一步。朋友导入后可以回放，也可以接着玩。";
        copy_code: "Copy code", "复制对局码";
        copy_link: "Copy link", "复制链接";
        save_file: "Save as a file", "存为文件";
        result: "Result", "成绩";
        copy_result: "Copy result", "复制成绩";
        other_formats: "For 2048verse", "用于 2048verse";
        save_verse: "Save replay", "保存回放文件";
        copy_board: "Copy board code", "复制盘面码";

        paste_here: "Paste a game code, link, 2048verse replay or board code", "粘贴对局码、链接、2048verse 回放或盘面码";
        choose_file: "Choose a file", "选择文件";
        import_note: "You can also drop a file on the page. Your running game stays in Your games.", "也可以把文件直接拖到页面上。当前对局会保留在“对局记录”里。";

        language: "Language", "语言";
        theme: "Theme", "主题";
        animation: "Animation", "动画";
        automatic: "Automatic", "跟随系统";
        light: "Light", "浅色";
        dark: "Dark", "深色";
        normal: "Normal", "正常";
        fast: "Fast", "快速";
        off: "Off", "关闭";
        allow_undo: "Allow undo", "允许撤销";
        allow_hints: "Allow hints", "允许提示";
        letter_keys: "Letter and number keys", "字母和数字快捷键";
        show_pace: "Show time and moves", "显示用时和步数";

        help_rule: "Every move slides all tiles one way. Two equal tiles that meet merge into one, and a new tile appears. The game ends when nothing can move.", "每走一步，所有方块都朝同一方向滑动。两个相同的方块相遇就合并成一个，随后会出现一个新方块。无路可走时，游戏结束。";
        help_tip: "A tip: keep your largest tile in a corner, with the next largest beside it.", "小窍门：把最大的方块留在角落，让次大的紧挨着它。";
        help_touch: "Swipe anywhere on the screen, or tap the direction buttons.", "在屏幕任意位置滑动，或点按方向按钮。";
        key_move: "Move (or drag with the mouse)", "移动（也可以用鼠标拖动）";
        key_undo: "Undo; with Shift, redo", "撤销；加 Shift 为重做";
        key_read: "Have a screen reader read a row, or the whole board", "让读屏软件朗读某一行或整个棋盘";
        help_reader: "With a screen reader, explore the board as a table, and play in focus mode or with the direction buttons.", "使用读屏软件时，可以按表格浏览棋盘；走棋请切换到焦点模式，或使用方向按钮。";
        help_saves: "Every move is saved. Games with undo, hints or other help are marked and counted apart. To give someone the game, send them this file.", "每一步都会自动保存。用过撤销、提示等辅助的对局会带上标记，单独统计。想把游戏分享给别人，直接发送这个文件即可。";
        credit: "2048 is Gabriele Cirulli’s idea. This is pocket2048, free under the MIT licence.", "2048 的创意来自 Gabriele Cirulli。本作 pocket2048 以 MIT 许可证开源。";

        leave_replay: "Back to game", "返回对局";
        timeline: "Timeline", "时间轴";
        timeline_text: "Timeline as text", "时间轴文字版";
        step_back: "One move back", "后退一步";
        step_on: "One move on", "前进一步";
        play_from_here: "Play from here", "从这里接着玩";
    }
    phrases {
        up: "Up", "上移";
        down: "Down", "下移";
        left: "Left", "左移";
        right: "Right", "右移";
        list_separator: ", ", "、";
        sentence_separator: " ", "";
        empty: "empty", "空";
        redo: "Redo", "重做";
        review: "Review", "复盘";
        replay: "Replay", "回放";
        resume: "Resume", "继续";
        stop: "Stop", "停止";
        cancel: "Cancel", "取消";
        show: "Show", "查看";
        go_back: "Go back", "回到上一局";

        goal: "Merge equal tiles to make {}.", "合并相同的方块，凑出 {}。";
        next_goal: "Next goal: {}.", "下一个目标：{}。";
        won: "You made {}! Keep going.", "合出 {} 啦！还可以继续。";
        over: "Game over: no moves left.", "无路可走，游戏结束。";
        won_and_over: "You made {}! No moves left.", "合出 {} 啦！已无路可走，游戏结束。";
        hint_is: "Hint: {}.", "建议{}。";
        pace: "{} · moves: {} · {} a second", "{} · {} 步 · 每秒 {} 步";
        autoplaying: "Autoplay is on.", "自动游玩中。";
        autoplay_started: "Autoplay is on. Any key stops it.", "自动游玩中，按任意键停止。";
        autoplay_stopped: "Autoplay stopped.", "自动游玩已停止。";
        speed: "Speed: {}", "速度：{}";
        slow: "slow", "慢";
        steady: "steady", "中";
        quick: "fast", "快";
        flat_out: "flat out", "极速";

        said_merges: "Merged {}.", "合出 {}。";
        said_spawn: "New {} in row {}, column {}.", "第 {1} 行第 {2} 列出现 {0}。";
        said_score: "Score {}.", "得分 {}。";
        said_blocked: "{} is blocked.", "无法{}。";
        said_undone: "Move undone.", "已撤销一步。";
        said_no_undo: "Nothing to undo.", "没有可撤销的步骤。";
        said_no_redo: "Nothing to redo.", "没有可重做的步骤。";
        said_size: "{} by {} board.", "{} 行 {} 列的棋盘。";
        said_row: "Row {}: {}.", "第 {} 行：{}。";

        archived: "Last game kept.", "上一局已保存。";
        other_tab_switched: "Another tab changed the game.", "另一个标签页切换了对局。";
        both_lines_kept: "Another tab moved too. Both lines are in Your games.", "另一个标签页也走了棋，两条进度都已存入“对局记录”。";
        move_limit: "A million moves! Play goes on in a new record.", "已满一百万步！对局将在新记录中继续。";
        save_damaged: "A saved game is damaged. It was set aside untouched.", "有一局存档已损坏，已原样保留。";
        save_newer: "A saved game needs a newer 2048.html. It was set aside untouched.", "有一局存档需要更新版本的 2048.html，已原样保留。";
        game_gone: "That game is no longer stored.", "找不到这局对局了。";
        deleted: "The game was deleted.", "对局已删除。";
        copied: "Copied.", "已复制。";
        copy_failed: "The browser refused to copy. Select the text, or save a file.", "浏览器不允许复制。请手动选中文字，或存为文件。";
        file_unreadable: "The file could not be read.", "无法读取这个文件。";
        no_replay_of_set_up: "A 2048verse replay cannot hold a set-up board. Use the game code.", "2048verse 回放无法记录摆好的盘面，请改用对局码。";
        not_a_backup: "This is not a backup of this game.", "这不是本游戏的备份文件。";
        backup_newer: "This backup needs a newer 2048.html.", "这份备份需要更新版本的 2048.html。";
        backup_too_large: "The backup is larger than the limit of 256 MB.", "备份超过了 256 MB 的上限。";
        backup_partial: "The store could not be read, so the backup has this visit’s games only.", "无法读取存档，备份只包含本次打开后的对局。";
        restored: "Games restored: {}. Already here: {}.", "已恢复 {} 局，另有 {} 局原本就在。";
        restored_unreadable: "Damaged or too new: {}.", "有 {} 局已损坏或版本过新。";
        restored_incomplete: "Part of the file is missing.", "文件内容不完整。";
        engine_failed: "The engine could not run. You can play on.", "引擎无法运行，但不影响继续游戏。";
        nothing_to_review: "Make a few moves first.", "先走几步，再来复盘吧。";
        review_ready: "Your review is ready.", "复盘已完成。";

        import_failed: "Not imported: {}.", "未能导入：{}。";
        too_large: "the input is larger than the limit of 16 MB", "内容超过了 16 MB 的上限";
        too_many_moves: "the game is longer than the limit of 1,000,000 moves", "对局超过了一百万步的上限";
        input_empty: "the input is empty", "内容是空的";
        unrecognised: "this is not a game code, link, 2048verse replay or board code", "这不是对局码、链接、2048verse 回放或盘面码";
        other_format: "this looks like {}, another format", "这像是 {} 格式，不支持导入";
        code_newer: "the code needs a newer 2048.html", "这个对局码需要更新版本的 2048.html";
        code_cut_short: "the code is cut short", "对局码不完整";
        code_damaged: "part {} of the code is damaged", "对局码的第 {} 段有误";
        code_checksum: "the checksum shows that a character was changed", "校验不通过，有字符被改动过";
        replay_cut_short: "the replay is cut short after move {}", "回放在第 {} 步之后中断";
        stray_character: "character {} (U+{}) does not belong there", "第 {} 个字符（U+{}）无效";
        wrong_encoding: "the text lost characters in the wrong encoding; import the original file", "文字因编码错误出现乱码，请导入原始文件";
        start_tiles: "the replay does not begin with two start tiles", "回放开头缺少两个初始方块";
        spawn_value: "move {} adds a tile that is neither 2 nor 4", "第 {} 步出现的方块既不是 2 也不是 4";
        move_blocked: "move {} changes nothing", "第 {} 步没有改变盘面";
        cell_not_free: "move {} puts its new tile on a cell that is not free", "第 {} 步的新方块不在空格上";
        board_length: "{} cells make no known board", "{} 个格子无法组成棋盘";
        board_side: "a board has 2 to 8 rows and columns", "棋盘的行数和列数须在 2 到 8 之间";
        board_empty: "the board has no tile", "盘面上没有方块";
        board_too_large: "the tiles or the score are too large", "方块或分数过大";

        mark_undo: "undo", "撤销";
        mark_hints: "hints", "提示";
        mark_autoplay: "autoplay", "自动游玩";
        mark_console: "console", "控制台";
        mark_seed: "chosen seed", "指定种子";
        mark_set_up: "set-up board", "摆盘";
        mark_import: "imported", "导入";
        mark_branch: "from a replay", "回放续玩";
        clean: "Clean", "无辅助";
        marked: "Marked", "有标记";
        marks_note: "A game is marked if it used undo, hints, a chosen seed or other help.", "用过撤销、提示、指定种子等辅助的对局会带上标记。";
        result_line: "2048 {}: score {}, top tile {}, moves {}", "2048 {}：得分 {}，最大方块 {}，共 {} 步";
        result_seed: ", seed {}", "，种子 {}";
        result_marks: " ({})", "（{}）";

        loading: "Loading…", "正在读取…";
        no_games: "Games appear here after their first move.", "走出第一步后，对局就会出现在这里。";
        points: "{} points", "{} 分";
        running: "playing now", "进行中";
        finished: "ended", "已结束";
        top_tile: "Top tile {}", "最大方块 {}";
        delete: "Delete", "删除";
        keep: "Keep it", "保留";
        really_delete: "Delete for good", "永久删除";
        show_more: "Show more", "显示更多";

        games: "Games", "局数";
        median: "Median", "中位数";
        reached: "Reached {}", "达到 {}";
        no_stats: "A game counts here once it ends or you start another.", "对局结束或另开新局后，才会计入统计。";
        scores_over_time: "Scores over time", "得分走势";
        chart_label: "Scores of {} games from {} to {}. The highest is {}.", "{1} 至 {2} 共 {0} 局的得分，最高 {3}。";
        this_game: "This game", "本局";
        moves: "Moves", "步数";
        playing_time: "Playing time", "用时";
        moves_a_second: "Moves a second", "每秒步数";
        share_of_fours: "Share of 4s", "出 4 比例";
        tile: "Tile", "方块";
        against_best: "Against best", "对比最佳";

        replay_position: "Move {} of {}.", "第 {} 步，共 {} 步。";
        replay_count: "{} / {}", "{} / {} 步";
        run: "Play the replay", "播放";
        pause: "Pause", "暂停";
        replay_speed: "{}/s", "{} 步/秒";
        milestone: "Move {}: made {}", "第 {} 步：合出 {}";
        graded_move: "Move {}: {}", "第 {} 步：{}";
        reviewing: "Reviewing…", "正在复盘…";
        sound_share: "{} of your real choices were sound.", "有选择余地时，你有 {} 的走法是稳妥的。";
        earlier_share: "Your earlier reviews averaged {}.", "以往复盘的平均水平是 {}。";
        earlier_score: "Your earlier games’ median score is {}.", "你以往对局的得分中位数是 {}。";
        grade_forced: "forced", "唯一走法";
        grade_best: "best", "最佳";
        grade_good: "good", "不错";
        grade_mistake: "mistake", "失误";
        grade_blunder: "blunder", "严重失误";
        last_mistake: "The last avoidable mistake was move {}.", "最后一次本可避免的失误在第 {} 步。";
        bad_luck: "The end was bad luck: you made no mistake in the last {} moves.", "最后 {} 步没有失误，这局输在运气。";
        no_mistakes: "No mistakes found.", "没有发现失误。";
        weaker_advice: "Advice is weaker on boards other than 4×4.", "在 4×4 以外的棋盘上，建议的可靠性较低。";
        key_moments: "Key moments", "关键时刻";
        move_number: "Move {}", "第 {} 步";
        you_played: "You played {}.", "你当时选择了{}。";
        find_better: "Find a better move.", "试着找出更好的一步。";
        show_answer: "Show the answer", "查看答案";
        guess_best: "Yes! {} is the best move.", "对了！{}是最佳走法。";
        guess_good: "{} is sound too.", "{}也不错。";
        guess_bad: "{} is not it.", "{}不太好。";
        better_was: "{} was better.", "{}更好。";
        next_moment: "Next moment", "下一处";
        summary: "Summary", "回到总结";
        danger_next: "The next tile ends the game {0} of the time; after {1}, {2}.", "那样走，下一个方块就有 {0} 的概率结束游戏；{1}则是 {2}。";
        danger_soon: "Even with perfect play, the game ends within {3} tiles {0} of the time; after {1}, {2}.", "那样走，即使之后步步最佳，{3} 个方块内结束游戏的概率也有 {0}；{1}则是 {2}。";
        left_corner: "The {} left its corner; {} keeps it in one.", "最大的 {} 离开了角落，{}可以让它留在角上。";
        trapped: "A small tile, the {}, got trapped among larger ones.", "小方块 {} 被大方块围住了。";
        missed_merge: "A merge was missed: {} makes {}.", "错过了一次合并：{}可以合出 {}。";
    }
}
