% Plays the MATLAB player function CONNECT4_PLAYER over the line protocol, in Octave.
% What the player prints goes to the log, so each reply starts a line of its own with a mark.

reply = @(text) [fprintf('\n@connect4 %s\n', strrep(text, "\n", ' ')), fflush(stdout)];
crash_dumps_octave_core(false);
try
  name = getenv('CONNECT4_PLAYER');
  warning('off', 'Octave:function-name-clash');
  if ~isempty(getenv('CONNECT4_COPY'))
    addpath(getenv('CONNECT4_COPY'));
  end
  eval(getenv('CONNECT4_ADDITIONS'));
  cd(getenv('CONNECT4_FOLDER'));
  [own_functions, source] = connect4_sources(name, getenv('CONNECT4_FILE'));
  connect4_add_what_is_missing(source, own_functions);
  difficulty = str2double(getenv('CONNECT4_DIFFICULTY'));
  % This parses the file, so that a syntax error shows before any game.
  wanted = nargin(name);
  if wanted < 0 || wanted > 4
    wanted = 4;
  end
  reply('ready');

  while true
    try
      line = input('', 's');
    catch
      break;
    end
    request = jsondecode(line);
    if ~isfield(request, 'grid')
      clear('-f', own_functions{:});
      clear('-g');
      rand('state', request.seed);
      randn('state', request.seed);
      reply('ready');
      continue;
    end
    inputs = {request.grid, request.player, request.connect, difficulty};
    choice = feval(name, inputs{1:wanted});
    if isempty(choice)
      reply('illegal it returned no column');
    elseif ~isnumeric(choice) || ~isreal(choice)
      reply(['illegal it returned a ' class(choice) ', and not column numbers']);
    else
      reply(sprintf('%.10g ', choice));
    end
  end
catch failure
  fprintf(stderr, 'error: %s\n', failure.message);
  for frame = failure.stack(:)'
    fprintf(stderr, '  in %s at line %d\n', frame.name, frame.line);
  end
  reply(['error it raised an error: ' strtok(failure.message, "\n")]);
end
