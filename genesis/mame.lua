-- Drives the ROM in MAME: prints its log, presses the buttons in $TILEPIPE_PAD one each time that
-- the ROM waits for one, and takes a screenshot when there is nothing more to do.
local NAMES = { up = "Up", down = "Down", left = "Left", right = "Right", a = "A", b = "B", c = "C", start = "Start" }
local DEBUG_REGISTER = 0x9e
local PRESS_AT, RELEASE_AT, SHOT_AT = 3, 6, 4

local fields = manager.machine.ioport.ports[":ctrl1:mdpad:PAD"].fields
local next_button = string.gmatch(os.getenv("TILEPIPE_PAD") or "", "%a+")
local line, button, waited, is_done = "", nil, nil, false

local function hear(text)
  if text == "done" and is_done then return end
  is_done = text == "done"
  print("KDEBUG MESSAGE: " .. text)
  if button then button:set_value(0) end
  if text ~= "pad" and text ~= "done" then return end
  local name = text == "pad" and next_button()
  button, waited = name and fields["P1 " .. NAMES[name]] or nil, 0
end

-- A global, or the collector would remove the tap.
tap = manager.machine.devices[":maincpu"].spaces["program"]:install_write_tap(0xc00004, 0xc00007, "log", function(_, word)
  if word >> 8 ~= DEBUG_REGISTER then return end
  if word & 0xff ~= 0 then
    line = line .. string.char(word & 0xff)
  else
    hear(line)
    line = ""
  end
end)

emu.register_frame_done(function()
  if not waited then return end
  waited = waited + 1
  if button and waited == PRESS_AT then button:set_value(1) end
  if button and waited == RELEASE_AT then button:set_value(0) end
  if not button and waited == SHOT_AT then
    manager.machine.screens:at(1):snapshot("shot.png")
    print("KDEBUG MESSAGE: stopped")
    io.stdout:flush()
    -- MAME's own exit often crashes with a script loaded.
    os.exit(0)
  end
end)
