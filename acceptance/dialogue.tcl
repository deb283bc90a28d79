# What the expect scripts share. Each line of a game must match whole and in order, apart from spaces at its end.
# TIMEOUT in the environment is how many seconds a line may take. It is 10 unless set.

set patience [expr {[info exists env(TIMEOUT)] ? $env(TIMEOUT) : 10}]
set unread ""
set ended false
set messages ""

# start runs "-- COMMAND...", or for "HOST PORT [SSH OPTIONS...]" asks that server for the game.
proc start {arguments args} {
    global spawn_id messages
    set options [lassign $arguments first port]
    # expect has taken the "--" away, so a host is known by not being a program.
    if {[string is digit -strict $port] && [auto_execok $first] eq ""} {
        set command [list ssh -t -p $port {*}$options $first {*}$args]
    } elseif {$first ne ""} {
        set command $arguments
    } else {
        puts stderr "usage: expect $::argv0 -- COMMAND...\n   or: expect $::argv0 HOST PORT \[SSH OPTIONS...\]"
        exit 2
    }
    # What ssh and guessh write to standard error is no part of the game. Python and bash write their prompts there.
    if {[lsearch -regexp $command {(^|/)(ssh|guessh)$}] >= 0} {
        set messages [exec mktemp]
        exit -onexit {file delete $::messages}
        set command [list sh -c {exec "$@" 2>"$0"} $messages {*}$command]
    }
    if {[catch {spawn -noecho {*}$command} problem]} {
        puts stderr $problem
        exit 1
    }
}

proc mismatch {expected actual} {
    puts stderr "\nexpected: [join $expected "\n      or: "]\n  actual: $actual"
    if {$::messages ne ""} {
        puts -nonewline stderr [exec -keepnewline cat $::messages]
    }
    exit 1
}

# read_until reads until the unread text matches a pattern. It returns false if the game ends or falls silent first.
proc read_until {pattern} {
    global spawn_id unread ended patience
    set deadline [expr {[clock seconds] + $patience}]
    while {![regexp $pattern $unread]} {
        if {$ended || [clock seconds] > $deadline} {
            return false
        }
        expect {
            -timeout 1
            -re {.+} { append unread [string map {"\r" ""} $expect_out(buffer)] }
            eof { set ended true }
        }
    }
    return true
}

proc silence {} {
    set cause [expr {$::ended ? "the game ended early" : "timed out after $::patience seconds"}]
    return [string trimleft "$::unread ($cause)"]
}

# next_line takes one line, or fails for want of the expected ones. The game's last line need not be ended.
proc next_line {expected} {
    global unread ended
    if {![read_until {\n}] && !($ended && $unread ne "")} {
        mismatch $expected [silence]
    }
    regexp {^([^\n]*)\n?(.*)$} $unread -> text unread
    return [string trimright $text " "]
}

# line takes a line, which must be one of those given, and returns it.
proc line {args} {
    set actual [next_line $args]
    foreach expected $args {
        if {$actual eq [string trimright $expected " "]} {
            return $expected
        }
    }
    mismatch $args $actual
}

proc quoted {text} { regsub -all {\W} $text {\\&} }

# ask waits for a prompt, and types the answer after it. A prompt that is a whole line is given as a line, and then as "".
proc ask {prompt answer} {
    global spawn_id unread
    set words [string trimright $prompt " "]
    if {![read_until "\n|^.{[string length $words]}"]} {
        mismatch [list $prompt] [silence]
    }
    if {[string trimright $unread " "] ne $words} {
        mismatch [list $prompt] [lindex [split $unread "\n"] 0]
    }
    catch {send -- "$answer\r"}
    set echo [next_line [list $prompt$answer]]
    if {![regexp "^[quoted $words] *[quoted $answer]\$" $echo]} {
        mismatch [list $prompt$answer] $echo
    }
}

# A search is the numbers that can still be the secret.
proc search_from {smallest largest} {
    lassign [list $smallest $largest 0] ::low ::high ::count
}

# next_guess tries both ends first, so that both kinds of wrong reply are seen, and then halves.
proc next_guess {} {
    global low high count
    expr {$count == 0 ? $low : $count == 1 ? $high : ($low + $high) / 2}
}

# reply takes the reply to a guess, and returns it. Only a reply that leaves some secret possible will do.
# Each argument is a list of lines, since a game may have several ways to say it.
proc reply {guess too_low too_high correct} {
    global low high count
    set possible [concat [expr {$guess < $high ? $too_low : ""}] [expr {$guess > $low ? $too_high : ""}] $correct]
    set text [line {*}$possible]
    incr count
    if {$text in $too_low} {
        set low [expr {$guess + 1}]
    } elseif {$text in $too_high} {
        set high [expr {$guess - 1}]
    }
    return $text
}

# finish allows no more lines, except that the game may echo a last key. Then it must exit with 0.
proc finish {{last_key ""}} {
    global spawn_id unread ended
    catch {send -- $last_key}
    set echo [expr {$last_key eq "" ? "" : {\n?}}]
    if {[read_until "^(?!$echo *\$)"]} {
        mismatch [list "(the end)"] "[next_line [list "(the end)"]] (an extra line)"
    }
    if {!$ended} {
        mismatch [list "(the end)"] [silence]
    }
    set ending [lrange [wait] 3 end]
    if {$ending ne 0} {
        mismatch [list "(exit status 0)"] "(exit status $ending)"
    }
}
